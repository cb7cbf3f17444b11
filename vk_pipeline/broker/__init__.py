"""RabbitMQ: the connection, the topology and the dead letters."""
