# UNTESTED: see docs/deployment.md.
services:
  tidechat:
    build: .
    init: true
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    env_file: .env
    environment:
      DATABASE_URL: mysql://tidechat:${MYSQL_PASSWORD:?set it in .env}@mysql/tidechat
      REDIS_URL: redis://redis:6379/0
      TIDECHAT_BACKUP_DIR: /data/backups
      # A proxy on the host arrives from the network's gateway, and not from 127.0.0.1.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.30.87.0/24}
    volumes: [tidechat:/data]
    depends_on:
      mysql: { condition: service_healthy }
      redis: { condition: service_healthy }

  mysql:
    image: mysql:8.4
    restart: unless-stopped
    environment:
      MYSQL_DATABASE: tidechat
      MYSQL_USER: tidechat
      MYSQL_PASSWORD: ${MYSQL_PASSWORD}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    volumes: [mysql:/var/lib/mysql]
    healthcheck:
      test: [CMD, mysqladmin, ping, --host=127.0.0.1]
      interval: 5s
      retries: 30

  redis:
    image: redis:8
    restart: unless-stopped
    command: >-
      --appendonly yes --appendfsync always --aof-load-truncated no
      --maxmemory 1gb --maxmemory-policy noeviction
    volumes: [redis:/data]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      retries: 30

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.87.0/24, gateway: 172.30.87.1 }]

volumes: { tidechat: {}, mysql: {}, redis: {} }
