"""Uses the installed package as a host would: the library, a file, the HTTP API and its page, and MCP."""

import asyncio
import subprocess
from pathlib import Path

import httpx
from mcp import Client, StdioServerParameters

import nl2fol

TEXT = "All cats purr. Tom purrs. So Tom is a cat."

assert "site-packages" in nl2fol.__file__
assert nl2fol.check(TEXT).fallacy_type == "affirming the consequent"

Path("in.csv").write_text(f"Claim\n{TEXT}\n")
subprocess.run(["agent", "run", "--file", "in.csv", "--column", "claim", "--output", "out.csv"], check=True)
assert "fallacy" in Path("out.csv").read_text("utf-8-sig").splitlines()[1]

assert (
    nl2fol.Policy.build("We will lend you a rope if you are a climber.")
    .check("I'm a climber.", "We'll lend you a rope.")
    .passed
)

with subprocess.Popen(["agent", "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
    try:
        url = next(line for line in server.stderr if line.startswith("Serving on")).split()[-1]
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
            assert client.post("/v1/check", json={"text": TEXT}).json()["verdict"] == "fallacy"
            assert client.get("/page.js").is_success
    finally:
        server.terminate()


async def prove_over_mcp():
    async with Client(StdioServerParameters(command="agent", args=["mcp"])) as client:
        return await client.call_tool("prove", {"premises": ["P"], "conclusion": "P or Q"})


assert asyncio.run(prove_over_mcp()).structured_content["passed"]
