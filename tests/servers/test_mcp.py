import asyncio
import os
import sys

from mcp import Client, StdioServerParameters

from nl2fol.servers.mcp_tools import server
from nl2fol.servers.shelf import Shelf
from tests.support.serving import LONG_TEXT, Counting


def test_the_sdks_client_checks_translates_and_proves(tmp_path, kayak_file):
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "nl2fol", "mcp", "--policy", str(kayak_file)],
        env=dict(os.environ),
        cwd=tmp_path,
    )

    async def converse():
        async with Client(command) as client:
            fields = {tool.name: tool.output_schema["properties"].keys() for tool in (await client.list_tools()).tools}
            assert set(fields) == {"check", "check_steps", "translate", "prove", "check_policy", "policy_rules"}
            assert "passed" in fields["check"]
            assert {"passed", "finding", "feedback"} <= fields["check_policy"]
            misspelt = await client.call_tool("check_policy", {"fact": "I'm 12.", "answer": "Hello."})
            assert (misspelt.is_error, "fact" in misspelt.content[0].text) == (True, True)
            answer = await client.call_tool("check_steps", {"text": "It is 13.", "question": "What is 3 x 4?"})
            assert answer.structured_content["result"][0]["result"]["reason"] == "3 x 4 is 12, not 13."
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


def test_a_cancelled_call_is_not_worked_on():
    checker = Counting()

    async def cancel():
        async with Client(server(checker, Shelf())) as client:
            call = asyncio.create_task(client.call_tool("check_steps", {"text": LONG_TEXT}))
            await asyncio.to_thread(checker.has_begun.wait, 120)
            call.cancel()
            await asyncio.to_thread(checker.has_ended.wait, 120)

    asyncio.run(cancel())
    assert checker.steps < 10
