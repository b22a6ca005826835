/** The files that `[credentials]` in trace.toml names. No problem reported here shows a value. */
import type * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { check } from '../../core/problems.ts'
import type { Settings } from '../../journal/settings.ts'
import { readToml } from './toml.ts'

const PAGES = { email: 'mail', notion: 'notion' }

export function readCredentials<S extends z.ZodType>(settings: Settings, service: 'email' | 'notion', schema: S) {
  const label = `credentials.${service}`
  const hint = `"etrace docs ${PAGES[service]}" shows the file and its keys`
  const path = settings.credentials[service]
  if (!path) throw new EtraceError('config', `${label}: not set; name the file under [credentials] in trace.toml`, hint)
  const checked = check(schema, readToml(path, label), { settings: true })
  if (checked.ok) return { path, values: checked.value }
  throw new EtraceError(
    'config',
    checked.problems.map((problem) => `${label}: ${problem}`),
    hint,
  )
}
