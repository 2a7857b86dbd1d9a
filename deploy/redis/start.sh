#!/bin/sh
# Starts Redis with a password made at the first start, which the other containers read.
set -eu

if [ ! -s /secrets/redis-password ]; then
  od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >/secrets/redis-password
fi
echo "requirepass $(cat /secrets/redis-password)" >/secrets/redis.conf
chmod 644 /secrets/redis-password /secrets/redis.conf

# The image's own script gives up root.
exec docker-entrypoint.sh redis-server /deploy/redis.conf
