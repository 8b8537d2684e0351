kind: ConfigMap
data:
  envoy.yaml: |
    shared: &patient
      retry_on: 5xx
      num_retries: 9
      retryBackOff: {baseInterval: {seconds: 1, nanos: 500000000}}
    virtual_hosts:
    - name: shop
      domains: ["*"]
      retry_policy: {retry_on: reset, num_retries: 2}
      routes:
      - {match: {prefix: /cart}, route: {cluster: cart}}
      - {match: {prefix: /list}, route: {cluster: cart}}
      - {match: {path: /export}, route: {cluster: cart, timeout: 0s}}
      - {match: {path: /old}, redirect: {path_redirect: /}}
      - name: search
        match: {prefix: /search}
        route:
          cluster: ${SEARCH_CLUSTER}
          timeout: 30s
          retry_policy:
            <<: *patient
            num_retries: 5
            per_try_timeout: 2s
    remote_jwks:
      http_uri: {cluster: keys, timeout: 5s}
      retry_policy: {num_retries: 3}
