# yaml-language-server: $schema=../catalog.schema.json
tools:
  - name: list_sequences
    area: outreach
    action_label: List sequences
    running_label: Listing sequences
    label: Listed sequences
    description: Lists the workspace's email sequences and their steps.
    write: false
    input_schema:
      type: object
      properties:
        status: { enum: [draft, running, paused] }

  - name: get_sequence_results
    area: outreach
    action_label: Check a sequence's results
    running_label: Checking a sequence's results
    label: Checked a sequence's results
    description: Counts the emails of a sequence that were sent, answered and bounced.
    write: false
    tier: extended
    parent: list_sequences
    input_schema:
      type: object
      properties:
        sequence_id: { type: string }
      required: [sequence_id]

  - name: draft_email
    area: outreach
    action_label: Draft an email
    running_label: Drafting an email
    label: Drafted an email
    description: Saves an email in your drafts. Nothing is sent.
    write: true
    input_schema:
      type: object
      properties:
        to: { type: string }
        subject: { type: string }
        body: { type: string }
      required: [body]

  - name: send_email
    area: outreach
    action_label: Send an email
    running_label: Sending an email
    label: Sent an email
    description: Sends an email from your own mailbox. It cannot be called back, so it always asks.
    write: true
    grantable: false
    input_schema:
      type: object
      properties:
        to: { type: string }
        subject: { type: string }
        body: { type: string }
      required: [to]

  - name: create_sequence
    area: outreach
    action_label: Create a sequence
    running_label: Creating a sequence
    label: Created a sequence
    description: Saves a series of emails as a draft sequence. It sends nothing until it is launched.
    write: true
    input_schema:
      type: object
      properties:
        name: { type: string }
        steps:
          type: array
          items:
            type: object
            properties:
              wait_days: { type: integer, minimum: 0 }
              subject: { type: string }
              body: { type: string }
            required: [body]
      required: [name]

  - name: launch_sequence
    area: outreach
    action_label: Launch a sequence
    running_label: Launching a sequence
    label: Launched a sequence
    description: Starts sending a sequence's emails to everyone in a table.
    write: true
    grantable: false
    tier: extended
    parent: list_sequences
    input_schema:
      type: object
      properties:
        sequence_id: { type: string }
        table_id: { type: string }
      required: [sequence_id, table_id]

  - name: pause_sequence
    area: outreach
    action_label: Pause a sequence
    running_label: Pausing a sequence
    label: Paused a sequence
    description: Holds a sequence's emails until someone resumes it.
    write: true
    tier: extended
    parent: list_sequences
    input_schema:
      type: object
      properties:
        sequence_id: { type: string }
      required: [sequence_id]

  - name: delete_sequence
    area: outreach
    action_label: Delete a sequence
    running_label: Deleting a sequence
    label: Deleted a sequence
    description: Deletes a sequence with its results, and cancels the emails it has yet to send.
    write: true
    destructive: true
    tier: extended
    parent: list_sequences
    input_schema:
      type: object
      properties:
        sequence_id: { type: string }
      required: [sequence_id]
