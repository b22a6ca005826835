import { parse, stringify } from 'smol-toml'

/** Sets keys of a test journal's trace.toml, and of its `[credentials]`. */
export function configure(journal, settings, credentials = {}) {
  const toml = parse(journal.read('trace.toml'))
  journal.write('trace.toml', stringify({ ...toml, ...settings, credentials: { ...toml.credentials, ...credentials } }))
}
