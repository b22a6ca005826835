import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempDir } from '../support/journal.ts'

let made

/** A self-signed certificate for 127.0.0.1, which nothing trusts unless it is named as the CA. */
export function loopbackCertificate() {
  if (made) return made
  const dir = tempDir()
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=etrace-test'
  const output = '-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem'
  execFileSync('openssl', `${request} ${output}`.split(' '), { cwd: dir, stdio: 'ignore' })
  made = { key: readFileSync(join(dir, 'key.pem'), 'utf8'), cert: readFileSync(join(dir, 'cert.pem'), 'utf8') }
  return made
}
