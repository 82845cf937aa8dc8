# yaml-language-server: $schema=../catalog.schema.json
tools:
  - name: get_credit_balance
    area: settings
    action_label: Check the credit balance
    running_label: Checking the credit balance
    label: Checked the credit balance
    description: Reads how many credits are left, and what they were spent on this month.
    write: false
    input_schema: { type: object, properties: {} }

  - name: list_members
    area: settings
    action_label: List members
    running_label: Listing members
    label: Listed members
    description: Lists the members of the workspace and their roles.
    write: false
    input_schema:
      type: object
      properties:
        role: { enum: [admin, member] }

  - name: update_customer_profile
    area: settings
    action_label: Update the ideal customer profile
    running_label: Updating the ideal customer profile
    label: Updated the ideal customer profile
    description: Changes the description of the ideal customer, by which searches rank their results.
    write: true
    input_schema:
      type: object
      properties:
        summary: { type: string }
        industries: { type: array, items: { type: string } }
        titles: { type: array, items: { type: string } }

  - name: invite_member
    area: settings
    action_label: Invite a member
    running_label: Inviting a member
    label: Invited a member
    description: Emails an invitation that gives its reader access to the workspace.
    write: true
    grantable: false
    tier: extended
    parent: list_members
    input_schema:
      type: object
      properties:
        email: { type: string }
        role: { enum: [admin, member], default: member }
      required: [email]

  - name: buy_credits
    area: settings
    action_label: Buy credits
    running_label: Buying credits
    label: Bought credits
    description: Charges the workspace's card for more credits.
    write: true
    grantable: false
    input_schema:
      type: object
      properties:
        credits: { type: integer, minimum: 100, multipleOf: 100 }
      required: [credits]

  - name: remove_member
    area: settings
    action_label: Remove a member
    running_label: Removing a member
    label: Removed a member
    description: Takes away a member's access. What they own passes to an admin.
    write: true
    destructive: true
    tier: extended
    parent: list_members
    input_schema:
      type: object
      properties:
        member_id: { type: string }
      required: [member_id]
