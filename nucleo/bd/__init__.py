"""The database: transactions, a node's write queue, and change tracking."""
