/** Of the table or score pad that this page is for. */
export const tableId = document.querySelector("[data-table]")?.getAttribute("data-table") ?? "";
