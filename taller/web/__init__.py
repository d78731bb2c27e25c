"""The workshop's page and its routes."""
