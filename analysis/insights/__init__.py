"""The answers that pages, reports and the API give, worked out from what analysis.access allows."""
