"""Sending mail, which coil does not offer."""

import _unoffered

_unoffered.declare(
    globals(), "networking",
    classes="SMTP SMTP_SSL:SMTP LMTP:SMTP", constants="SMTP_PORT=25 SMTP_SSL_PORT=465",
    errors="""SMTPException:OSError SMTPServerDisconnected:SMTPException SMTPRecipientsRefused:SMTPException
        SMTPNotSupportedError:SMTPException SMTPResponseException:SMTPException
        SMTPAuthenticationError:SMTPResponseException SMTPConnectError:SMTPResponseException
        SMTPDataError:SMTPResponseException SMTPHeloError:SMTPResponseException
        SMTPSenderRefused:SMTPResponseException""",
)
