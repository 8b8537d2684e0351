framework:
  messenger:
    failure_transport: failed
    transports:
      mail: '%env(MAIL_DSN)%'
      async:
        dsn: '%env(ASYNC_DSN)%'
        retry_strategy:
          max_retries: 5
          delay: '%env(int:DELAY)%'
          max_delay: 0
      failed: 'doctrine://default?queue_name=failed'
      sync: 'sync://'
when@prod:
  framework:
    messenger:
      transports:
        async:
          retry_strategy: {delay: 30_000}
when@test:
  framework:
    messenger:
      transports:
        async: 'in-memory://'
