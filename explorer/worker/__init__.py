"""Turning scenes into reports, in a process of its own or in this one."""
