from django.http import HttpResponse


def front_page(*args, **more):
    return HttpResponse("")
