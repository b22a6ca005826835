/** Runs git in one folder: under a time limit, asking nothing, and running no hook. */
import { dirname } from 'node:path'
import { simpleGit } from 'simple-git'
import { EtraceError, messageOf } from '../../core/errors.ts'

/** How the person reaches their remote, and who they are. Variables that point git elsewhere, like GIT_DIR, are dropped. */
const PASSED_ON =
  /^(?:GIT_(?:SSH(?:_COMMAND|_VARIANT)?|ASKPASS|SSL_\w+|PROXY_\w+|(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)|SSH_ASKPASS)$/
const DROPPED = /^(?:GIT_\w*|EDITOR|VISUAL|PAGER|PREFIX|LANGUAGE)$/i

const CONFIG = {
  // A hook can be a tracked file, which a pull could change.
  'core.hooksPath': '/dev/null',
  // Line ends follow the person's `core.autocrlf`, so that their git and ours see the same changes.
  'core.safecrlf': 'false',
  // Modes and links stay as the machine that made them recorded them.
  'core.fileMode': 'false',
  'core.symlinks': 'false',
  // Each checkpoint stores a grown log whole until git packs it, so git's default of 6700 would waste gigabytes.
  'gc.auto': '512',
}

const DEFAULT_SILENCE_SECONDS = 60
/** A transfer that keeps making progress may take this many times the limit on silence. */
const LONGEST_RUN = 15

export interface RunOptions {
  input?: string
  /** Exit codes other than 0 that are an answer and not a failure. */
  allow?: number[]
  env?: Record<string, string>
  /** Waits on a remote, so it is stopped when it falls silent. */
  network?: boolean
}

export interface Git {
  readonly root: string
  run(args: string[], options?: RunOptions): Promise<{ code: number; out: string }>
  /** The output, trimmed. */
  text(args: string[], options?: RunOptions): Promise<string>
}

/** A remote's address may carry a password, or a token as its user or in its query. */
export const withoutSecrets = (text: string): string =>
  text.replace(/(:\/\/)(?:[^/\s]*|[^/\s:@]*:\S*)@/g, '$1***@').replace(/(:\/\/[^\s?]*\?)[^\s'"]+/g, '$1***')

function silenceLimit(env: NodeJS.ProcessEnv): number {
  const seconds = Number(env.ETRACE_GIT_TIMEOUT || DEFAULT_SILENCE_SECONDS)
  if (seconds > 0 && seconds <= 86_400) return seconds
  throw new EtraceError('config', 'ETRACE_GIT_TIMEOUT: must be a number of seconds, above 0 and at most 86400')
}

/** Git's own words for a failure, without its progress lines and advice. */
function cause(output: string): string {
  const [firstParagraph = ''] = output.split('\n\n')
  const lines = firstParagraph.split(/[\r\n]+/).map((line) => line.trim().replace(/^(?:fatal|error): /, ''))
  const noise = /^(?:hint:|To |Done$|Cloning|(?:remote: )?(?:\w+ objects|Total|Resolving|Delta))/
  return lines
    .filter((line) => line && !noise.test(line))
    .slice(-4)
    .join('; ')
    .replace(/\s+/g, ' ')
}

export function openGit(root: string, inherited: NodeJS.ProcessEnv): Git {
  const seconds = silenceLimit(inherited)
  const kept = Object.entries(inherited).filter(([name]) => PASSED_ON.test(name) || !DROPPED.test(name))
  const fixed = { GIT_TERMINAL_PROMPT: '0', GIT_CEILING_DIRECTORIES: dirname(root), LC_MESSAGES: 'C' }

  const run: Git['run'] = async (args, { input, allow = [], network = false, ...options } = {}) => {
    const env = { ...Object.fromEntries(kept), ...fixed, ...options.env }
    const streams: NodeJS.ReadableStream[] = []
    let code = 0
    let advice: string | undefined
    try {
      const out = await simpleGit({
        baseDir: root,
        config: Object.entries(CONFIG).map(([key, value]) => `${key}=${value}`),
        allowConfig: [...Object.keys(CONFIG), 'remote.etrace.*'],
        allowEnvironment: Object.keys(env),
        abort: AbortSignal.timeout(Math.ceil(seconds * LONGEST_RUN * 1000)),
        ...(network && { timeout: { block: seconds * 1000 } }),
        input: () => input,
        // Left to itself, simple-git takes a failure that printed nothing on stderr for a success.
        errors(error, { exitCode, stdOut, stdErr }) {
          code = exitCode
          if (error instanceof Error && 'plugin' in error) return error
          const trust = /git config --global --add safe\.directory .*/.exec(Buffer.concat(stdErr).toString())
          if (trust) advice = `another user owns that repository; if you trust it, run: ${trust[0]}`
          if (exitCode === 0 || allow.includes(exitCode)) return undefined
          return new Error(cause(Buffer.concat([...stdErr, ...stdOut]).toString()) || `exit code ${exitCode}`)
        },
      })
        .env(env)
        .outputHandler((_command, stdout, stderr) => streams.push(stdout, stderr))
        .raw(args)
      return { code, out }
    } catch (error) {
      if (code < 0) throw new EtraceError('failed', 'git: not found on PATH', 'install git, and try again')
      const stopped = error instanceof Error && 'plugin' in error && ['timeout', 'abort'].includes(String(error.plugin))
      const why = stopped ? `no answer within the time limit (ETRACE_GIT_TIMEOUT, ${seconds} s)` : messageOf(error)
      const problem = `git ${args[0]}: ${why.replace(/^Error: /, '').trim()}`
      throw new EtraceError('failed', withoutSecrets(problem), advice)
    } finally {
      // An ssh that outlives a stopped git would hold these open, and this process with them.
      for (const stream of streams) (stream as NodeJS.ReadStream).destroy()
    }
  }
  return { root, run, text: async (args, options) => (await run(args, options)).out.trim() }
}
