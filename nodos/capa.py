"""A released name for the channel layer, which a deployment's own settings may hold."""

from channels_redis.pubsub import RedisPubSubChannelLayer as CapaDeRedis

__all__ = ["CapaDeRedis"]
