services:
  reporter:
    build: .
    restart: unless-stopped
    init: true
    # The service takes up to 10 seconds to finish its mail, which is all that Docker would allow.
    stop_grace_period: 20s
    # Docker keeps logs for ever unless it is given a limit.
    logging:
      driver: local
      options: {max-size: 10m, max-file: "3"}
    # So that a model or a relay on this machine can be reached, on Linux too.
    extra_hosts: ["host.docker.internal:host-gateway"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    env_file:
      - path: .env
        required: false
    environment:
      # The file in ./config if there is one, or else the one that `init` writes in the volume.
      REPORTER_CONFIG: /config/reporter.yaml:/data/config/reporter.yaml
    ports:
      # For a reverse proxy on this machine. Drop the address to serve the network directly.
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/data
      # The folder, not the file: editors replace a file, and its mount would keep the old one.
      - ./config:/config:ro
    tmpfs: [/tmp]

volumes:
  data:
