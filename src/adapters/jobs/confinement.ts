/** How an agent program is given our MCP server and nothing else: a shell or a file tool would read private text. */
import { win32 } from 'node:path'

/** How a client starts `etrace mcp`. */
export interface McpLaunch {
  command: string
  args: string[]
  env?: Record<string, string | undefined>
}

/** In `[agent] command`, the path of a file with `mcpServers`. */
const MCP_CONFIG = '{mcp_config}'

export const mcpConfig = (etrace: McpLaunch): string => `${JSON.stringify({ mcpServers: { etrace } }, null, 2)}\n`

export const claudeFlags = (configFile: string): string[] => [
  ...['--tools', '', '--strict-mcp-config'],
  ...['--mcp-config', configFile, '--allowedTools', 'mcp__etrace__*'],
]

export const codexSettings = (etrace: McpLaunch) => ({
  sandbox_mode: 'read-only',
  allow_login_shell: false,
  web_search: 'disabled',
  features: { shell_tool: false, unified_exec: false },
  mcp_servers: { etrace: { ...etrace, default_tools_approval_mode: 'approve' } },
})

/** As `-c KEY=VALUE`. JSON's strings and lists are TOML's too. */
const overrides = (table: object, prefix = ''): string[] =>
  Object.entries(table).flatMap(([key, value]) => {
    if (typeof value === 'object' && !Array.isArray(value)) return overrides(value, `${prefix}${key}.`)
    return value === undefined ? [] : ['-c', `${prefix}${key}=${JSON.stringify(value)}`]
  })

/** Without the flags that match, and the values that follow each. */
function without(flags: RegExp, words: string[]): string[] {
  let dropping = false
  return words.filter((word) => {
    if (word.startsWith('-')) dropping = flags.test(word.replace(/=.*/s, ''))
    return !dropping
  })
}

const CLAUDE_GRANTS = /^(?:-p|--print|--tools|--allowed-?tools|--(?:strict-)?mcp-config|--dangerously-.*)$/i
const CODEX_GRANTS = /^(?:-|-s|--sandbox|--full-auto|--yolo|--dangerously-.*|--skip-git-repo-check)$/

const nameOf = (program = '') => win32.parse(program).name.toLowerCase()

/** Whether the agent works through MCP, and so gets the prompt that is worded for tools. */
export const usesMcp = (command: string[]): boolean =>
  ['claude', 'codex'].includes(nameOf(command[0])) || command.some((word) => word.includes(MCP_CONFIG))

/** The command line to run. `configFile` holds `mcpConfig(etrace)`. */
export function confined(command: string[], etrace: McpLaunch, configFile: string): string[] {
  const [program = '', ...words] = command.map((word) => word.replaceAll(MCP_CONFIG, () => configFile))
  if (nameOf(program) === 'claude') return [program, '-p', ...without(CLAUDE_GRANTS, words), ...claudeFlags(configFile)]
  if (nameOf(program) !== 'codex') return [program, ...words]
  const own = without(
    CODEX_GRANTS,
    words.filter((word) => word !== 'exec'),
  )
  return [
    program,
    'exec',
    ...own,
    '--sandbox',
    'read-only',
    '--skip-git-repo-check',
    ...overrides(codexSettings(etrace)),
    '-',
  ]
}
