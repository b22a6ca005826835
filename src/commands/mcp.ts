import * as z from 'zod'
import { MCP_CLIENTS, type McpClient } from '../adapters/mcp-clients.ts'
import { EtraceError } from '../core/errors.ts'
import { action } from './declaration.ts'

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
