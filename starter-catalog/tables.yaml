# yaml-language-server: $schema=../catalog.schema.json
tools:
  - name: list_tables
    area: tables
    action_label: List tables
    running_label: Listing tables
    label: Listed tables
    description: Lists the workspace's tables, with their columns and row counts.
    write: false
    input_schema:
      type: object
      properties:
        query: { type: string, description: Only tables whose name holds this text. }

  - name: read_rows
    area: tables
    action_label: Read rows
    running_label: Reading rows
    label: Read rows
    description: Reads a page of a table's rows.
    write: false
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        offset: { type: integer, minimum: 0 }
        limit: { type: integer, minimum: 1, maximum: 1000 }
      required: [table_id]

  - name: create_table
    area: tables
    action_label: Create a table
    running_label: Creating a table
    label: Created a table
    description: Creates an empty table of people or of companies.
    write: true
    input_schema:
      type: object
      properties:
        name: { type: string }
        kind: { enum: [people, companies] }
      required: [name]

  - name: add_column
    area: tables
    action_label: Add a column
    running_label: Adding a column
    label: Added a column
    description: Adds an empty column to a table. Without a table, it uses the one that is open.
    write: true
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        name: { type: string }
        type: { enum: [text, number, date, checkbox, email, url] }

  - name: add_rows
    area: tables
    action_label: Add rows
    running_label: Adding rows
    label: Added rows
    description: Appends rows to a table. Each row gives its values by column name.
    write: true
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        rows: { type: array, items: { type: object }, minItems: 1 }
      required: [table_id, rows]

  - name: update_cell
    area: tables
    action_label: Update a cell
    running_label: Updating a cell
    label: Updated a cell
    description: Sets the value of one cell. The cell's history keeps the earlier value.
    write: true
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        row_id: { type: string }
        column: { type: string }
        value: { type: [string, number, boolean, "null"] }
      required: [table_id, row_id, column, value]

  - name: rename_table
    area: tables
    action_label: Rename a table
    running_label: Renaming a table
    label: Renamed a table
    description: Gives a table a new name. Links to it keep working.
    write: true
    tier: extended
    parent: list_tables
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        name: { type: string }
      required: [table_id, name]

  - name: import_rows
    area: tables
    action_label: Import rows from a file
    running_label: Importing rows from a file
    label: Imported rows from a file
    description: Loads an uploaded CSV file into a table. In replace mode it first deletes the rows that are there.
    write: true
    destructive_when: has(input.mode) && input.mode == "replace"
    tier: extended
    parent: list_tables
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        file_id: { type: string }
        mode: { enum: [append, replace], default: append }
      required: [table_id, file_id]

  - name: share_table
    area: tables
    action_label: Share a table by link
    running_label: Sharing a table by link
    label: Shared a table by link
    description: Makes a link that lets anyone who has it read the table, also outside the workspace.
    write: true
    grantable: false
    tier: extended
    parent: list_tables
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        expires_in_days: { type: integer, minimum: 1 }
      required: [table_id]

  - name: delete_rows
    area: tables
    action_label: Delete rows
    running_label: Deleting rows
    label: Deleted rows
    description: Deletes rows from a table, with their history.
    write: true
    destructive: true
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        row_ids: { type: array, items: { type: string }, minItems: 1 }
      required: [table_id, row_ids]

  - name: delete_column
    area: tables
    action_label: Delete a column
    running_label: Deleting a column
    label: Deleted a column
    description: Deletes a column, and its value in every row.
    write: true
    destructive: true
    tier: extended
    parent: list_tables
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        column: { type: string }
      required: [table_id, column]

  - name: delete_table
    area: tables
    action_label: Delete a table
    running_label: Deleting a table
    label: Deleted a table
    description: Deletes a table with all its rows. This cannot be undone.
    write: true
    destructive: true
    input_schema:
      type: object
      properties:
        table_id: { type: string }
      required: [table_id]
