"""The MCP and HTTP front ends. They need the extra `servers`."""
