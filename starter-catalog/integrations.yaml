# yaml-language-server: $schema=../catalog.schema.json
tools:
  - name: list_integrations
    area: integrations
    action_label: List integrations
    running_label: Listing integrations
    label: Listed integrations
    description: Lists the services that the workspace is connected to, and when each last synced.
    write: false
    input_schema:
      type: object
      properties:
        category: { enum: [crm, chat, mail, data] }

  - name: connect_integration
    area: integrations
    action_label: Connect an integration
    running_label: Connecting an integration
    label: Connected an integration
    description: Connects another service with an API key. The service can then receive the workspace's data.
    write: true
    grantable: false
    secret_inputs: [api_key]
    input_schema:
      type: object
      properties:
        service: { type: string }
        api_key: { type: string }
      required: [service]
      additionalProperties: false

  - name: sync_table_to_crm
    area: integrations
    action_label: Sync a table to the CRM
    running_label: Syncing a table to the CRM
    label: Synced a table to the CRM
    description: Creates and updates CRM records from a table's rows. A dry run only reports what would change. With delete_missing, records that the table lacks are deleted.
    write: false
    conditional_write: true
    write_when: "!has(input.dry_run) || !input.dry_run"
    destructive_when: has(input.delete_missing) && input.delete_missing
    tier: extended
    parent: list_integrations
    input_schema:
      type: object
      properties:
        table_id: { type: string }
        dry_run: { type: boolean, default: false }
        delete_missing: { type: boolean, default: false }
      required: [table_id]

  - name: post_to_channel
    area: integrations
    action_label: Post to a team channel
    running_label: Posting to a team channel
    label: Posted to a team channel
    description: Posts a message in a channel of the connected chat service.
    write: true
    tier: extended
    parent: list_integrations
    input_schema:
      type: object
      properties:
        channel: { type: string }
        text: { type: string }
      required: [channel, text]

  - name: disconnect_integration
    area: integrations
    action_label: Disconnect an integration
    running_label: Disconnecting an integration
    label: Disconnected an integration
    description: Removes a service's connection, with its stored key and field mappings.
    write: true
    destructive: true
    tier: extended
    parent: list_integrations
    input_schema:
      type: object
      properties:
        service: { type: string }
      required: [service]
