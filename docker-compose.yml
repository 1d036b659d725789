# LEIJU_API_KEY=a-long-secret docker compose up --build --scale preprocess=4
name: leiju

x-environment: &environment
  LEIJU_STORE: /data/store
  LEIJU_BROKER: redis://redis:6379/0
  # For online entry sources and an embeddings endpoint, if the operator offers any.
  LEIJU_CONTACT:
  LEIJU_BAIDU_KEY:
  LEIJU_ENCODER_API_KEY:

x-leiju: &leiju
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["store:/data"]
  depends_on:
    redis: { condition: service_healthy }

x-worker: &worker
  <<: *leiju
  environment:
    <<: *environment
    LEIJU_CONCURRENCY: ${LEIJU_CONCURRENCY:-2}
    LEIJU_ALIVE_FILE: /tmp/alive
  stop_grace_period: 1m
  healthcheck:
    test: ["CMD", "sh", "-c", 'find "$$LEIJU_ALIVE_FILE" -mmin -1 | grep -q .']
    interval: 15s
    start_period: 30s

services:
  redis:
    image: redis:7.2-alpine
    command: ["redis-server", "--appendonly", "yes", "--maxmemory-policy", "noeviction"]
    user: redis
    restart: unless-stopped
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

  gateway:
    <<: *leiju
    command: ["leiju", "serve"]
    environment:
      <<: *environment
      LEIJU_HOST: 0.0.0.0
      LEIJU_PORT: "8000"
      LEIJU_API_KEY: ${LEIJU_API_KEY:?Set LEIJU_API_KEY to a long secret}
    ports: ["${LEIJU_PUBLISH:-127.0.0.1:8000}:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client, os;
          gateway = http.client.HTTPConnection("127.0.0.1", int(os.environ["LEIJU_PORT"]));
          gateway.request("GET", "/healthz");
          assert gateway.getresponse().status == 200
      interval: 15s
      start_period: 30s

  preprocess:
    <<: *worker
    command: ["leiju", "worker", "--stage", "preprocess"]

  resolve:
    <<: *worker
    command: ["leiju", "worker", "--stage", "resolve"]

  represent:
    <<: *worker
    command: ["leiju", "worker", "--stage", "represent"]

  cluster:
    <<: *worker
    command: ["leiju", "worker", "--stage", "cluster"]

volumes:
  store:
  redis:
