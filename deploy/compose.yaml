# One Hexfall, with SQLite in a volume.
#   docker compose -f deploy/compose.yaml up --detach --build
#   docker compose -f deploy/compose.yaml exec hexfall hexfall host-link
name: hexfall

services:
  hexfall:
    build: ..
    init: true
    restart: unless-stopped
    ports:
      # For a proxy on this machine. To let your local network in, take away "127.0.0.1:".
      - "127.0.0.1:8000:8000"
    volumes:
      - tables:/data

volumes:
  tables:
