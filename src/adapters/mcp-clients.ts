/** The lines that add etrace to each MCP client, and where they go. */
import { stringify } from 'smol-toml'
import { type McpLaunch, mcpConfig } from './jobs/confinement.ts'
import { shellWord } from './schedulers/launcher.ts'

const word = (text: string) => (process.platform === 'win32' ? `"${text}"` : shellWord(text))

export const MCP_CLIENTS = {
  'claude-code': {
    place: 'Run this',
    lines: ({ command, args }) => `claude mcp add --scope user etrace -- ${[command, ...args].map(word).join(' ')}\n`,
  },
  'claude-desktop': {
    place: 'Add this to claude_desktop_config.json (Settings, Developer, Edit Config)',
    lines: mcpConfig,
  },
  codex: { place: 'Add this to ~/.codex/config.toml', lines: (etrace) => stringify({ mcp_servers: { etrace } }) },
  cursor: { place: 'Add this to ~/.cursor/mcp.json', lines: mcpConfig },
  gemini: { place: 'Add this to ~/.gemini/settings.json', lines: mcpConfig },
  vscode: {
    place: 'Add this to mcp.json (MCP: Open User Configuration)',
    lines: (etrace) => `${JSON.stringify({ servers: { etrace: { type: 'stdio', ...etrace } } }, null, 2)}\n`,
  },
} satisfies Record<string, { place: string; lines(etrace: McpLaunch): string }>

export type McpClient = keyof typeof MCP_CLIENTS
