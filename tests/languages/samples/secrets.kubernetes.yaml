# Each § is a place that must never be drawn. §
apiVersion: v1
kind: Secret
metadata: {name: keys, annotations: {§: §}}
data: {§: §}
stringData: {URL: "postgres://§:§@db/§"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, labels: {§: §}}
data:
  §: §
  DB_URL: http://§:§@db/§
  app.conf: |
    server § # §
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: api}
spec:
  schedule: §
  jobTemplate:
    spec:
      template:
        metadata: {labels: {§: §}}
        spec:
          serviceAccountName: §
          initContainers: [{name: §, image: busybox, command: [§]}]
          containers:
            - name: §
              image: shop/api
              args: [--token=§]
              env:
                - {name: §, value: §}
                - {name: §, valueFrom: {secretKeyRef: {name: keys, key: §}}}
              envFrom: [{configMapRef: {name: settings}, prefix: §}]
              volumeMounts: [{name: §, mountPath: /§}]
              livenessProbe: {httpGet: {path: /§, httpHeaders: [{name: §, value: §}]}}
          volumes:
            - {name: §, configMap: {name: settings}}
            - {name: §, hostPath: {path: /§}}
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {type: LoadBalancer, loadBalancerIP: §, selector: {§: §}, ports: [{name: §, port: 1, targetPort: §}]}
---
apiVersion: v1
kind: Service
metadata: {name: elsewhere}
spec: {type: ExternalName, externalName: §}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: route, annotations: {§: §}}
spec:
  rules:
    - matches: [{path: {value: /}, headers: [{name: §, value: §}], queryParams: [{name: §, value: §}]}]
      backendRefs: [{name: db}]
---
apiVersion: example.org/v1
kind: Custom
metadata: {name: §}
spec: {§: §}
