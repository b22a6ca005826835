import { stringify } from 'smol-toml'
import * as z from 'zod'
import { type McpLaunch, mcpConfig } from '../adapters/jobs/confinement.ts'
import { shellWord } from '../adapters/schedulers/launcher.ts'
import { EtraceError } from '../core/errors.ts'
import { action } from './declaration.ts'

const word = (text: string) => (process.platform === 'win32' ? `"${text}"` : shellWord(text))

/** The lines that add etrace to each MCP client, and where they go. */
const MCP_CLIENTS = {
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

type McpClient = keyof typeof MCP_CLIENTS

export default action({
  summary: 'Serve the journal to an MCP client over stdin and stdout',
  access: 'shell',
  writes: false,
  input: z.strictObject({
    read_only: z.boolean().default(false).describe('Offer no tool that writes'),
    print_config: z
      .enum(Object.keys(MCP_CLIENTS) as McpClient[])
      .optional()
      .describe('Print the lines that add etrace to this client'),
  }),
  examples: ['mcp', 'mcp --read-only', 'mcp --print-config claude-desktop'],
  async run(context, { read_only, print_config }): Promise<{ lines?: string }> {
    if (print_config) {
      const { place, lines } = MCP_CLIENTS[print_config]
      // An application does not have the shell's PATH.
      const args = [context.binPath, 'mcp', '--config', context.settings.file, ...(read_only ? ['--read-only'] : [])]
      context.io.stderr.write(`${place}:\n`)
      return { lines: lines({ command: process.execPath, args }) }
    }
    const { serveMcp } = context.engine
    if (!serveMcp) throw new EtraceError('usage', 'command: mcp runs only from the command line')
    // Read now, so that a wrong --config fails where the client shows it, and not at each call.
    const { data_dir } = context.settings
    if (context.io.stdin.isTerminal) {
      context.io.stderr.write(
        `Serving ${data_dir} to an MCP client. Ctrl-D ends it; see "etrace docs read with-an-agent mcp".\n`,
      )
    }
    await serveMcp(context, read_only)
    return {}
  },
  // Stdout is the protocol's.
  raw: ({ lines }) => lines ?? '',
  view: () => [],
})
