"""Rel-Miner: virtual attributes, which bring detail tables into the main one."""
