// The server's limits on the memory of transactions.
SHOW SETTINGS YIELD name, value
WHERE name CONTAINS 'memory.transaction'
RETURN value
