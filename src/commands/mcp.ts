import * as z from 'zod'
import { EtraceError } from '../core/errors.ts'
import { action } from './declaration.ts'

export default action({
  summary: 'Serve the journal to an MCP client over stdin and stdout',
  access: 'shell',
  writes: false,
  input: z.strictObject({ read_only: z.boolean().default(false).describe('Offer no tool that writes') }),
  examples: ['mcp', 'mcp --read-only'],
  async run(context, { read_only }): Promise<object> {
    const { serveMcp } = context.engine
    if (!serveMcp) throw new EtraceError('usage', 'command: mcp runs only from the command line')
    // Read now, so that a wrong --config fails where the client shows it, and not at each call.
    const { data_dir } = context.settings
    if (context.io.stdin.isTerminal) {
      context.io.stderr.write(`Serving ${data_dir} to an MCP client. Ctrl-D ends it; see "etrace docs read mcp".\n`)
    }
    await serveMcp(context, read_only)
    return {}
  },
  // Stdout is the protocol's.
  raw: () => '',
  view: () => [],
})
