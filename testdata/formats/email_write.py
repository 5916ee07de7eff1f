from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

message = EmailMessage()
message["Subject"] = "Привет мир, the invoice for the café is attached and it comes to €20 in all, payable now"
message["To"] = Address("Müller, Jörg", "j", "example.org"), Address("Zoë Smith", addr_spec="zoe@example.org")
message.set_content("naïve " * 20)
message.add_attachment(b"\0\1\2", "application", "octet-stream", filename="résumé " * 8)
message.set_boundary("cut")
print(message.as_string())
for name, value in (("Subject", "again"), ("X-Evil", "a\r\nBcc: b"), ("No good", "x")):
    try:
        message[name] = value
    except ValueError as error:
        print(error)

old = MIMEMultipart("alternative", "cut", [MIMEText("From here"), MIMEText("<b>é</b>", "html")])
old["Subject"] = Header("größer " * 14, "iso-8859-1", header_name="Subject")
print(old.as_string())
