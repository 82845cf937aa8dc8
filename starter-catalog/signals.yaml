# yaml-language-server: $schema=../catalog.schema.json
tools:
  - name: search_buying_signals
    area: signals
    action_label: Search for buying signals
    running_label: Searching for buying signals
    label: Searched for buying signals
    description: Looks for companies that are hiring, raising money or otherwise ready to buy. When a table is named, each match becomes a row in it.
    write: false
    conditional_write: true
    write_when: has(input.table_id) && input.table_id != null
    input_schema:
      type: object
      properties:
        signal: { type: string, description: "What to look for, such as: hiring." }
        table_id: { type: [string, "null"] }
        days: { type: integer, minimum: 1, maximum: 365, description: How far back to look. }

  - name: list_signal_monitors
    area: signals
    action_label: List signal monitors
    running_label: Listing signal monitors
    label: Listed signal monitors
    description: Lists the monitors that watch for signals, and when each last found something.
    write: false
    input_schema:
      type: object
      properties:
        status: { enum: [active, paused] }

  - name: create_signal_monitor
    area: signals
    action_label: Create a signal monitor
    running_label: Creating a signal monitor
    label: Created a signal monitor
    description: Repeats a signal search on a schedule, and adds new matches to a table.
    write: true
    input_schema:
      type: object
      properties:
        signal: { type: string }
        table_id: { type: string }
        frequency: { enum: [daily, weekly], default: weekly }
      required: [signal, table_id]

  - name: pause_signal_monitor
    area: signals
    action_label: Pause a signal monitor
    running_label: Pausing a signal monitor
    label: Paused a signal monitor
    description: Stops a monitor's searches until someone resumes it.
    write: true
    tier: extended
    parent: list_signal_monitors
    input_schema:
      type: object
      properties:
        monitor_id: { type: string }
      required: [monitor_id]

  - name: delete_signal_monitor
    area: signals
    action_label: Delete a signal monitor
    running_label: Deleting a signal monitor
    label: Deleted a signal monitor
    description: Deletes a monitor. The rows that it has added stay.
    write: true
    destructive: true
    tier: extended
    parent: list_signal_monitors
    input_schema:
      type: object
      properties:
        monitor_id: { type: string }
      required: [monitor_id]
