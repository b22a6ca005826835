import { messageOf } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import { oneLine } from '../../core/wording.ts'
import type { Account } from './account.ts'

/** Servers echo what they were sent, and logins travel in base64. */
function masked(text: string, { username, password }: Account): string {
  const encoded = [`\0${username}\0${password}`, password].map((secret) => Buffer.from(secret).toString('base64'))
  return [...encoded, password].reduce((safe, secret) => safe.replaceAll(secret, '***'), text)
}

const MICROSOFT_HOST = /(?:^|\.)(?:office365|outlook|hotmail|live)\.(?:com|cn|us)$/i
const MICROSOFT_REFUSAL = /5\.7\.139|basic ?auth\w* ?(?:is disabled|blocked)/i
const NO_PASSWORDS =
  'Microsoft accounts take no password here, not even an app password; send from an account elsewhere, and keep this one as user_address'

function adviceFor(side: 'smtp' | 'imap', account: Account, evidence: string): string | undefined {
  const refusedLogin = /EAUTH|AUTHENTICATIONFAILED|login is disabled/i.test(evidence)
  if (MICROSOFT_REFUSAL.test(evidence) || (refusedLogin && MICROSOFT_HOST.test(account[`${side}_host`])))
    return NO_PASSWORDS
  const [ssl, starttls] = side === 'smtp' ? [465, 587] : [993, 143]
  const security = `${side}_security is "ssl" on port ${ssl}, and "starttls" on ${starttls} and for Proton Bridge`
  const advice: [RegExp, string][] = [
    [/altnames|does not match cert/i, `its certificate is for another name; check ${side}_host`],
    [/certificate/i, 'its certificate is not trusted; for a private CA, set ca_file'],
    [
      /EAUTH|AUTHENTICATIONFAILED/,
      'it refused the login; check username and password (many providers need an app password)',
    ],
    [/EENVELOPE/, 'it refused the sender or the recipient; check address and user_address'],
    [/ENOTFOUND|EAI_AGAIN|EDNS/, `the name was not found; check ${side}_host and the network`],
    [/ECONNREFUSED/, `nothing listens there; check ${side}_host and ${side}_port`],
    [/wrong version number|packet length|ETLS|STARTTLS/i, `TLS could not be started; ${security}`],
    [/time.?out|timed out|ETIMEDOUT|greeting/i, `it did not answer in time; check the network, and that ${security}`],
    [/closed|ECONNRESET|EPIPE|NoConnection/i, 'the connection was dropped'],
  ]
  return advice.find(([sign]) => sign.test(evidence))?.[1]
}

/** One line that names the server, the cause and the key to look at, and never the password. */
export function explainFault(side: 'smtp' | 'imap', account: Account, error: unknown): string {
  const facts = isObject(error) ? error : {}
  const said = String(facts.responseText ?? facts.reason ?? messageOf(error))
  const advice = adviceFor(
    side,
    account,
    `${facts.code} ${facts.authenticationFailed && 'EAUTH'} ${messageOf(error)} ${said}`,
  )
  const detail = oneLine(masked(said, account)).slice(0, 300)
  const server = `${side.toUpperCase()} ${account[`${side}_host`]}:${account[`${side}_port`]}`
  return `${server}: ${advice ? `${advice} (${detail})` : detail}`
}
