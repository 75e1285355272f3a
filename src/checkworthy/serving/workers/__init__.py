"""What does the work behind the routes: queues, batching and child processes. It knows nothing of HTTP."""
