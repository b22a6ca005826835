import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import * as z from 'zod'
import { EtraceError, systemCode } from '../../core/errors.ts'
import { Text } from '../../core/fields.ts'
import type { Settings } from '../../journal/settings.ts'
import { readCredentials } from '../../store/settings/credentials.ts'

const ADDRESS = /^[^\s@<>(),;:"\\\p{Cc}]+@[^\s@<>(),;:"\\\p{Cc}]+$/u
const address = (optional: boolean) =>
  z
    .string()
    .trim()
    .refine((text) => ADDRESS.test(text) || (optional && text === ''), 'must be one bare address, like you@example.com')
const Host = z
  .string()
  .trim()
  .regex(/^(?:[^\s/:@]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i, 'must be a host name alone, with no scheme or port')
const Port = z.preprocess(
  (port) => (typeof port === 'string' && /^\d+$/.test(port) ? Number(port) : port),
  z.int().min(1).max(65535),
)

const Security = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.enum(['ssl', 'starttls']))

/** The usual ports for STARTTLS, and Proton Bridge's. */
const STARTTLS_PORTS = [25, 587, 1025, 143, 1143]

const AccountFile = z.strictObject({
  address: address(false),
  password: Text,
  smtp_host: Host,
  imap_host: Host,
  smtp_port: Port.default(465),
  imap_port: Port.default(993),
  smtp_security: Security.optional(),
  imap_security: Security.optional(),
  username: z.string().trim().default(''),
  user_address: address(true).default(''),
  sent_folder: Text.default('Sent'),
  inbox: Text.default('INBOX'),
  save_to_sent: z.boolean().default(false),
  ca_file: Text.optional(),
  timeout_seconds: z.number().positive().max(600).default(30),
})

export type Account = z.output<typeof AccountFile> & { ca: string | undefined }

export const usesStarttls = (account: Account, side: 'smtp' | 'imap'): boolean =>
  (account[`${side}_security`] ?? (STARTTLS_PORTS.includes(account[`${side}_port`]) ? 'starttls' : 'ssl')) ===
  'starttls'

function readAuthority(path: string): string {
  try {
    const text = readFileSync(path, 'utf8')
    if (text.includes('CERTIFICATE-----')) return text
  } catch (error) {
    const hint = 'a relative path starts from the folder of the credentials file'
    throw new EtraceError('config', `credentials.email: ca_file: cannot be read (${systemCode(error)})`, hint)
  }
  throw new EtraceError('config', 'credentials.email: ca_file: holds no certificate in PEM form')
}

export function readAccount(settings: Settings): Account {
  const { path, values } = readCredentials(settings, 'email', AccountFile)
  return {
    ...values,
    username: values.username || values.address,
    user_address: values.user_address || values.address,
    ca: values.ca_file && readAuthority(resolve(dirname(path), values.ca_file)),
  }
}
