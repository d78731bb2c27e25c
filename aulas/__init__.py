"""Groups, enrolment, moderation, seasons and the teacher's pages."""
