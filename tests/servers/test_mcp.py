import asyncio
import os
import sys

from mcp import Client, StdioServerParameters


def test_the_sdks_client_checks_translates_and_proves(tmp_path, kayak_file):
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "nl2fol", "mcp", "--policy", str(kayak_file)],
        env=dict(os.environ),
        cwd=tmp_path,
    )

    async def converse():
        async with Client(command) as client:
            names = {tool.name for tool in (await client.list_tools()).tools}
            assert names == {"check", "check_steps", "translate", "prove", "check_policy", "policy_rules"}
            return [
                await client.call_tool("check", {"text": "All herons wade. Kit wades. So Kit is a heron."}),
                await client.call_tool("translate", {"text": "Kit is a heron."}),
                await client.call_tool("prove", {"premises": ["A & B"], "conclusion": "A"}),
                await client.call_tool("prove", {"premises": [], "conclusion": "A &"}),
                await client.call_tool("check_policy", {"facts": "I'm 12.", "answer": "You can hire a kayak."}),
            ]

    checked, translated, proved, refused, held = asyncio.run(converse())
    assert held.structured_content["finding"] == "contradicted"
    assert checked.structured_content["fallacy_type"] == "affirming the consequent"
    assert translated.structured_content["result"][0]["formula"] == "Heron(kit)"
    assert proved.structured_content["verdict"] == "valid"
    assert refused.is_error
    assert "expected" in refused.content[0].text
