# Hexfall gives cloudflared this file so that it does not read the host's own config.yml, whose
# rules would block a quick tunnel or send its visitors to some other service.
no-autoupdate: true
