"""All of the SQL. Each function takes a connection that is already in a transaction."""
