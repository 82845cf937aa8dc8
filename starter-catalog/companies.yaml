# yaml-language-server: $schema=../catalog.schema.json
tools:
  - name: search_companies
    area: companies
    action_label: Search for companies
    running_label: Searching for companies
    label: Searched for companies
    description: Finds companies by industry, size, place and the technology they use. It saves nothing.
    write: false
    input_schema:
      type: object
      properties:
        query: { type: string }
        industries: { type: array, items: { type: string } }
        min_employees: { type: integer, minimum: 0 }
        max_employees: { type: integer, minimum: 0 }
        location: { type: string }
        limit: { type: integer, minimum: 1, maximum: 500 }

  - name: get_company
    area: companies
    action_label: Look up a company
    running_label: Looking up a company
    label: Looked up a company
    description: Reads one company's profile, with its headcount, funding and offices.
    write: false
    tier: extended
    parent: search_companies
    input_schema:
      type: object
      properties:
        domain: { type: string }
      required: [domain]

  - name: find_similar_companies
    area: companies
    action_label: Find similar companies
    running_label: Finding similar companies
    label: Found similar companies
    description: Finds companies that resemble the ones named. Given a table, it adds them as rows.
    write: false
    conditional_write: true
    write_when: has(input.table_id) && input.table_id != null
    tier: extended
    parent: search_companies
    input_schema:
      type: object
      properties:
        domains: { type: array, items: { type: string }, minItems: 1 }
        table_id: { type: [string, "null"] }
      required: [domains]

  - name: enrich_company
    area: companies
    action_label: Enrich a company
    running_label: Enriching a company
    label: Enriched a company
    description: Fills in what a saved company's profile lacks, from data providers. It costs a credit.
    write: true
    input_schema:
      type: object
      properties:
        domain: { type: string }
      required: [domain]

  - name: assign_company_owner
    area: companies
    action_label: Assign an account owner
    running_label: Assigning an account owner
    label: Assigned an account owner
    description: Makes a member of the workspace the owner of a company.
    write: true
    input_schema:
      type: object
      properties:
        domain: { type: string }
        member_id: { type: string }
      required: [domain, member_id]
