# Nothing comes in unless a policy below allows it. Nothing leaves the namespace but DNS and traces.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: default
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - podSelector: {}
    # To any address, because NodeLocal DNSCache runs on the node's own network, which no selector matches.
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: openshift-dns}}
      ports: [{port: 5353, protocol: UDP}, {port: 5353, protocol: TCP}]
    - to:
        - namespaceSelector: {matchLabels: {wenzhen/monitoring: "true"}}
      ports: [{port: 4317}, {port: 4318}]  # OTLP: gRPC from the services, HTTP from Triton
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: clients
spec:
  podSelector:
    matchExpressions: [{key: app, operator: In, values: [dialogue, qa, simulator]}]
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {wenzhen/client: "true"}}
      ports: [{port: grpc}, {port: http}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: monitoring
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {wenzhen/monitoring: "true"}}
      ports: [{port: metrics}, {port: health}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: dialogue
spec:
  podSelector:
    matchLabels: {app: dialogue}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app: simulator}}
      ports: [{port: grpc}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: qa
spec:
  podSelector:
    matchLabels: {app: qa}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app: dialogue}}
      ports: [{port: grpc}]
---
# Triton has no authentication of its own.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: triton
spec:
  podSelector:
    matchLabels: {app: triton}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app: dialogue}}
        - podSelector: {matchLabels: {app: qa}}
      ports: [{port: grpc}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: store
spec:
  podSelector:
    matchLabels: {app: store}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app: dialogue}}
      ports: [{port: store}]
