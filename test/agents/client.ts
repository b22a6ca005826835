import { PassThrough } from 'node:stream'
import { Client } from '@modelcontextprotocol/client'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { main } from '../../src/front/cli/main.ts'

/** The official client, talking to `etrace mcp` in this process over a pair of streams. */
export async function connect(journal, ...flags) {
  const [requests, replies] = [new PassThrough(), new PassThrough()]
  const served = main({
    argv: ['mcp', ...flags],
    env: journal.env(),
    cwd: journal.home,
    stdin: { isTerminal: false, stream: () => requests },
    stdout: { isTerminal: false, write: (text) => replies.write(text) },
    stderr: { isTerminal: false, write: (text) => process.stderr.write(text) },
  })
  const client = new Client({ name: 'test', version: '1' })
  // This transport only frames lines, so it serves a client as well.
  await client.connect(new StdioServerTransport(replies, requests))
  return {
    client,
    async call(name, input = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input })
      return { isError, json: JSON.parse(content[0].text) }
    },
    async close() {
      await client.close()
      requests.end()
      return served
    },
  }
}
