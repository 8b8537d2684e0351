info.version: @project.version@
resilience4j:
  circuitbreaker.instances.stock.waitDurationInOpenState: 5s
  retry:
    retry-aspect-order: 1
    configs:
      default: {max-attempts: 5}
      slow:
        wait-duration: PT2S
        enable-exponential-backoff: true
        exponential-backoff-multiplier: 3
        exponential-max-wait-duration: 1m
    instances:
      # With no waitDuration of its own, the multiplier is ignored.
      stock: {baseConfig: slow, maxAttempts: 3, exponentialBackoffMultiplier: 9}
      # With no multiplier, the cap is ignored.
      mail:
        maxAttempts: ${MAIL_ATTEMPTS:7}
        waitDuration: 100
        enableExponentialBackoff: true
        exponentialMaxWaitDuration: 1s
      search: {wait_duration: 250ms, enableRandomizedWait: true, exponentialBackoffMultiplier: 2}
---
spring.config.activate:
  on-profile: prod
resilience4j.retry.instances.mail.max-attempts: 10
