# The overlays add its resources, and what it scales on.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: triton
spec:
  selector:
    matchLabels: {app: triton}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  minReadySeconds: 60
  progressDeadlineSeconds: 1800  # the image is large
  template:
    metadata:
      labels: {app: triton}
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: triton}
      terminationGracePeriodSeconds: 140
      containers:
        - name: main
          image: nvcr.io/nvidia/tritonserver:26.07-py3
          command: [tritonserver]
          args:
            - --model-repository=/models
            - --disable-auto-complete-config
            # One pool for all the graphs, within the overlays' CPU limit. By default each graph
            # would spin a thread for every core of the node.
            - --backend-config=onnxruntime,enable-global-threadpool=1
            - --backend-config=onnxruntime,intra_op_thread_count=4
            - --backend-config=onnxruntime,inter_op_thread_count=1
            - --allow-http=false
            - --grpc-port=8001
            - --metrics-port=8002
            - --grpc-max-connection-age=30000  # milliseconds; makes clients look for new pods
            - --exit-timeout-secs=30
          env:
            - {name: HOME, value: /tmp}
          ports:
            - {name: grpc, containerPort: 8001}
            - {name: metrics, containerPort: 8002}
          startupProbe:
            grpc: {port: 8001}
            periodSeconds: 5
            failureThreshold: 120
          readinessProbe:
            grpc: {port: 8001}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            grpc: {port: 8001}
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # After SIGTERM Triton refuses new requests, so it serves on until every client has left:
            # 30 s of DNS cache, 30 s between look-ups, and one connection's age.
            preStop:
              sleep: {seconds: 100}
          volumeMounts:
            - {name: shared-memory, mountPath: /dev/shm}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: shared-memory
          emptyDir: {medium: Memory, sizeLimit: 1Gi}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: triton
spec:
  clusterIP: None  # DNS lists every ready pod, and gRPC clients balance across them
  selector: {app: triton}
  ports:
    - {name: grpc, port: 8001, targetPort: grpc, appProtocol: grpc}
    - {name: metrics, port: 8002, targetPort: metrics}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: triton
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: triton}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: triton
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: triton}
  minReplicas: 2
  maxReplicas: 4
