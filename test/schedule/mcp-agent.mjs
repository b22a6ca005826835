// Stands in for `claude -p` and `codex exec`: it fails if left a shell, and makes its prompt's calls over MCP.
import { readFileSync } from 'node:fs'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { parse } from 'smol-toml'

const words = process.argv.slice(2)
const after = (flag) => words.filter((_, at) => words[at - 1] === flag)

function claudeServer() {
  const granted = [after('--tools'), after('--allowedTools'), words.includes('--strict-mcp-config')]
  if (JSON.stringify(granted) !== '[[""],["mcp__etrace__*"],true]') throw new Error(`not confined: ${words}`)
  return JSON.parse(readFileSync(after('--mcp-config')[0], 'utf8')).mcpServers.etrace
}

function codexServer() {
  const { features, allow_login_shell, mcp_servers } = parse(after('-c').join('\n'))
  if (features.shell_tool !== false || allow_login_shell !== false || `${after('--sandbox')}` !== 'read-only')
    throw new Error(`not confined: ${words}`)
  return mcp_servers.etrace
}

const client = new Client({ name: 'stand-in', version: '1' })
await client.connect(new StdioClientTransport(words[0] === 'exec' ? codexServer() : claudeServer()))
const [, example] = /Call `batch` with:\s+```json\n(.*?)```/s.exec(readFileSync(0, 'utf8'))
const headline = { command: 'note write', input: { date: 'today', block: 'headline', text: 'Through MCP' } }
const batch = process.env.ETRACE_TASK === 'check' ? JSON.parse(example) : { operations: JSON.stringify([headline]) }
console.log((await client.callTool({ name: 'batch', arguments: batch })).content[0].text)
await client.close()
