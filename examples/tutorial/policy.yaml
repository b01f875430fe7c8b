grounded: [/order]
placeholders: [see message]
