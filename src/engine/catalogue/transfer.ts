import type { Section } from '../../commands/declaration.ts'

export const transfer = {
  title: 'Moving in and out',
  topics: {
    import: { summary: 'Bring in a diary from another app', example: 'import ~/diary --dry-run' },
    export: { summary: 'Take the journal out as JSON, CSV or a book', example: 'export --out journal.json' },
  },
  commands: {
    import: () => import('../../commands/import.ts'),
    export: () => import('../../commands/export.ts'),
  },
} satisfies Section
