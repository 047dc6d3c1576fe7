"""The lobby, and a club's members, evenings and league. Only a server has them."""
