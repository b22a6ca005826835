/** The files that stay on their machine: no checkpoint commits one, and no merge writes one. */
import { basename, dirname, join, relative } from 'node:path'
import type { Settings } from '../../journal/settings.ts'
import { followLinks, makeDirectory, readIfAny, replaceFile } from '../../store/disk.ts'
import { GITIGNORE } from '../../store/layout.ts'

/** With an editor's or a sync service's copies of trace.local.toml, which hold the same secrets. */
const ALWAYS = /(?:^|\/)(?:\.etrace\/|\.git(?:\/|$)|\.etrace\.lock|\.tmp-|\.\.\/)|trace\.local[^/]*$/i
/** An agent takes hooks, servers to start and the address of its model from these. */
const AGENT_SETTINGS = /(?:^|\/)(?:\.(?:claude|codex|cursor|gemini)(?:\/|$)|\.mcp\.json$)/i
/** Where other programs keep keys and passwords. */
const CREDENTIALS = [
  /\.(?:ssh|aws|gnupg|kube|docker)\/.*/,
  /\.env(?:rc)?(?:[.~-][^/]*)?|[^/]+\.(?:env|pem|p12|pfx|ppk)/,
  /[._]netrc|\.(?:npmrc|pypirc|pgpass|git-credentials|authinfo|msmtprc)/,
  /id_(?:rsa|dsa|ecdsa|ed25519)(?:_\w+)?/,
  /\.?(?:credentials?|secrets?|token|client_secret[^/]*)\.(?:json|toml|ya?ml|ini)/,
  /\.obsidian[^/]*\/plugins\/[^/]+\/data\.json/,
]
const CREDENTIAL = new RegExp(`(?:^|/)(?:${CREDENTIALS.map(({ source }) => source).join('|')})$`, 'i')
/** What iCloud leaves in the place of a file means nothing on another machine. */
const PLACEHOLDER = /(?:^|\/)\.[^/]+\.icloud$/

export const isAlwaysPrivate = (path: string): boolean =>
  [ALWAYS, AGENT_SETTINGS, CREDENTIAL, PLACEHOLDER].some((names) => names.test(path))

const REMEMBERED = '# A credential file of etrace:'

function credentialFiles({ data_dir, credentials, ai }: Settings): string[] {
  const named = [credentials.email, credentials.notion, ai.key_file].filter((file) => file !== undefined)
  const root = followLinks(data_dir)
  const places = named.flatMap((file) => [followLinks(file), join(followLinks(dirname(file)), basename(file))])
  return places.map((place) => relative(root, place)).filter((path) => !path.startsWith('../'))
}

/** `email.toml~`, `email.toml.bak`, `.email.toml.swp` and `#email.toml#` are as secret as `email.toml`. */
function isCopyOf(file: string, path: string): boolean {
  if (dirname(path) !== dirname(file)) return false
  const [name, other] = [basename(file), basename(path)]
  return ['', '.', '#'].some(
    (mark) => other.startsWith(mark + name) && /^(?:$|[~#]|\.(?!md$))/.test(other.slice(mark.length + name.length)),
  )
}

/**
 * Tells which paths are private. With `remember`, git's own exclude file gets them too: it keeps them from the person's
 * `git add`, and keeps a credential file private after the settings have stopped naming it.
 */
export function privateFiles(settings: Settings, gitDirectory: string | undefined, remember: boolean) {
  const excludeFile = gitDirectory && join(gitDirectory, 'info', 'exclude')
  const excluded = (excludeFile && readIfAny(excludeFile)?.toString()) || ''
  const lines = excluded.split('\n')
  const known = lines.flatMap((line) => (line.startsWith(REMEMBERED) ? line.slice(REMEMBERED.length + 1) : []))
  const fresh = [...new Set(credentialFiles(settings))].filter((path) => !known.includes(path))
  const additions = [
    ...(excluded.includes(GITIGNORE) ? [] : [GITIGNORE]),
    ...fresh.map((path) => `${REMEMBERED} ${path}\n/${path.replace(/[\\*?[\] ]/g, '\\$&')}\n`),
  ]
  if (excludeFile && remember && additions.length > 0) {
    makeDirectory(dirname(excludeFile))
    replaceFile(excludeFile, [excluded, ...additions].join('\n'))
  }
  const files = [...known, ...fresh].map((path) => path.toLowerCase())
  const names = files.map((file) => basename(file))
  return (path: string): boolean => {
    const lower = path.toLowerCase()
    return (
      isAlwaysPrivate(path) ||
      (names.some((name) => lower.includes(name)) && files.some((file) => isCopyOf(file, lower)))
    )
  }
}
