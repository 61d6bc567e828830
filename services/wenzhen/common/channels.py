"""How every gRPC channel connects, whether to a service or to Triton."""

KEEPALIVE_MILLISECONDS = 20_000  # of silence during a call, before a client pings a service
CONNECTION_OPTIONS = [
    ("grpc.lb_policy_name", "round_robin"),
    # gRPC would otherwise wait up to two minutes before trying a restarted server again.
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1_000),
    # Patients' words go to the address given, whatever https_proxy says.
    ("grpc.enable_http_proxy", 0),
]
