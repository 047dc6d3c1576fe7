# Set DOMAIN, CLUB and PASSWORD in a file .env beside this one. See docs/hosting.md.
name: catchten

services:
  catchten:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    restart: unless-stopped
    environment:
      CATCHTEN_CLUB: ${CLUB:-}
      CATCHTEN_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}/
      CATCHTEN_DATABASE: postgresql://catchten@database/catchten
      PGPASSWORD: ${PASSWORD:?set PASSWORD in deploy/.env}
      CATCHTEN_TIME_ZONE: ${TIME_ZONE:-UTC}
      CATCHTEN_WORKERS: ${WORKERS:-1}
      CATCHTEN_LIMIT_SCALE: ${LIMIT_SCALE:-4} # a hall's phones share one address
      CATCHTEN_TRUSTED_PROXIES: "*" # it has no published port, so only Caddy reaches it
    volumes:
      - engine:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: catchten
      POSTGRES_PASSWORD: ${PASSWORD:?set PASSWORD in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, catchten]
      interval: 2s
      retries: 30

  caddy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in deploy/.env}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  engine:
  database:
  certificates:
