"""What people say to an assistant: corrections, additions, talk and requests to forget."""
