# Set DOMAIN, CLUB and PASSWORD in a file .env beside this one. See docs/hosts/hosting.md.
name: catchten

services:
  catchten:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    restart: always # the one policy that every Podman honours at boot
    environment:
      CATCHTEN_CLUB: ${CLUB:-}
      CATCHTEN_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}/
      CATCHTEN_DATABASE: postgresql://catchten@database/catchten
      PGPASSWORD: ${PASSWORD:?set PASSWORD in deploy/.env}
      CATCHTEN_TIME_ZONE: ${TIME_ZONE:-UTC}
      CATCHTEN_WORKERS: ${WORKERS:-1}
      CATCHTEN_LIMIT_SCALE: ${LIMIT_SCALE:-1}
      CATCHTEN_TRUSTED_PROXIES: "*" # it has no published port, so only Caddy reaches it
    volumes:
      - engine:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: docker.io/library/postgres:17
    restart: always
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
    restart: always
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in deploy/.env}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z # or SELinux would keep Caddy from it
      - certificates:/data

networks:
  default:
    # Without it IPv6 clients come through a relay, and share its address and its limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd41:10ca:7c10::/64 # private; Docker before 27 does not choose one itself

volumes:
  engine:
  database:
  certificates:
