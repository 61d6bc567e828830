"""What every call goes through, whether gRPC or HTTP brought it."""
