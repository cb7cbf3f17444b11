"""VK community messages, batched through RabbitMQ into channels."""
