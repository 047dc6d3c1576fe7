"""The club's facts and sums, with no store and no clock."""
